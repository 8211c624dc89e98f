format: 1
hyphenation: [Hafen-stadt]
sizes: { Grenze Gotisch: 0.9 }
line-height: 1.05
