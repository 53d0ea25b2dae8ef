"""From experts' votes to decisions, crosswalks and new versions, as plain functions."""
