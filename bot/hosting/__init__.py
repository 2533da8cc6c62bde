"""Running the bot as a service: starting, stopping, backing up and being watched."""
