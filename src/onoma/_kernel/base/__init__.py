"""Hashes, tables, trees and result objects: what every stage is built from."""
