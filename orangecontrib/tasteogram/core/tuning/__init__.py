"""How a method tries its own settings on a part of the data that it holds back."""
