# Written by "scrollwork approve": fingerprints of what was signed off, as it looked then.

format: 1
languages:
  en:
    cards:
      archer: { face: ab534318db4fdb02, back: 728e87cd0208d9dd, count: 1 }
      knight: { face: 0900cd025518c580, back: 728e87cd0208d9dd, count: 2 }
