"""The teacher's pages of docs/, shown in the site."""
