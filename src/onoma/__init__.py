"""Turn biomedical names and text into database ids."""
