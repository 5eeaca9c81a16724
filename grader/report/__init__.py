"""Render a result as text, JSON, Markdown or JUnit. In each, pupils' text stays text."""
