"""The features that say which concept a spelling means in a document."""
