"""The plain records that the other packages exchange.

- `exercise` is what is asked, `case` what it is tried on, and `mistakes` what can be wrong.
- `outcome` is what one call gives, and `result` what a copy gets.
- `values` is the form in which pupils' data is sent and stored, dates and other `quantities` too.
- `trees` reads and rewrites syntax trees, and `runnable` holds one for a worker.
"""
