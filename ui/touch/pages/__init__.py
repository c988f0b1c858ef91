"""One module for each page of the touchscreen. They draw Views and hold no rules."""
