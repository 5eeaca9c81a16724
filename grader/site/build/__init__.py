"""Python in WebAssembly, and the pages that hold it.

`toolchain` fetches and bundles what we do not write, `parts` makes what an interpreter starts from,
and both keep their work in the user's `cache`. `pupils_page` and `teachers_page` fill `templates/`
with those parts, through `document`. `typescript/` is the TypeScript: the screens, and the workers'
glue.
"""
