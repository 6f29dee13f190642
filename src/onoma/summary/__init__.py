"""From the output of annotation to the concepts of a corpus, and those that occur together."""
