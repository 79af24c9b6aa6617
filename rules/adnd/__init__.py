"""AD&D 2nd edition, under the house rule by Michael Rudge and Crispin Bateman that splits HP from Wounds."""
