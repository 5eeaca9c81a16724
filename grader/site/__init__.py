"""The two web pages: `build` writes them, and `engine` runs inside them."""
