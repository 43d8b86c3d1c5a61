"""Oracles for what a program does with its models."""
