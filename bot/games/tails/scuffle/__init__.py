"""Scuffles: a live card on which two sides wear down each other's Stamina."""
