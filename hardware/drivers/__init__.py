"""One module for each kind of device. Each imports its library on its own thread, once it runs."""
