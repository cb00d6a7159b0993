"""Checking, salvage, rescue and purging."""
