"""The features that say whether one span is a mention, once its sense is settled."""
