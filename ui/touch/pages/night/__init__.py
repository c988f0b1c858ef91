"""Game night on the touchscreen. Other pages come in through `links`, so the rest loads only when it is opened."""
