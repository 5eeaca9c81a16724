"""Fetch and prepare Python in WebAssembly, for Deno and for the pages."""
