"""What tests play with: simcord for behaviour, and a loopback stand-in for the real process."""
