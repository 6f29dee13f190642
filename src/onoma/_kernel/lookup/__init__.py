"""Looking one name up."""
