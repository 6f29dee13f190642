"""Whether a mention is denied, doubted, or about a relative."""
