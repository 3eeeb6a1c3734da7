pairView(data.pairs[0], document.getElementById("view"));
