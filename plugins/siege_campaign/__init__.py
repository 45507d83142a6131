"""Siege: the Campaign. A journey across three maps, or a short run of nine waves."""
