"""From bytes to boards: stage files, sheets, card dumps and stage folders."""
