// Asks for the preview again, with the part of the id that the browser kept as a fragment.
if (location.hash) location.replace(location.search + location.hash.replaceAll("#", "%23"));
