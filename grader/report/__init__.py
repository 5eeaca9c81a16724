"""Render a result as text, JSON, Markdown or JUnit. Each format keeps pupils' text as text in its own way."""
