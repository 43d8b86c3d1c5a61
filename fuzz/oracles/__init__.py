"""Oracles state which relations must hold of a program, and one judge says which are broken."""
