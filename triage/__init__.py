"""Turns failures into findings: signatures, grouping, reports and issue drafts."""
