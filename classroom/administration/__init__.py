"""An administrator's pages: teachers, who has which class, settings, backups and the log."""
