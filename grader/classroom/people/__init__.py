"""Who is who: names, the class list, and which pupil a name means."""
