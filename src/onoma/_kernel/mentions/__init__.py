"""From scored candidates to the mentions that users get."""
