"""The rules of the Campaign, a subject to a file."""
