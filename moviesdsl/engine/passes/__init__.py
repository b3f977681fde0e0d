"""Core form to core form. One lowering serves every use, and these make it fit each.

No pass changes where a game fails or what it charges.
"""
