"""Cards, worksheets and slips as PDF. `paper` is what they are drawn on."""
