"""Plain records: an `exercise`, its `case`s, a call's `outcome`, a copy's `result`.

`values` is the form in which pupils' data is sent and stored.
"""
