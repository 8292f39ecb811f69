// The land under a map: Natural Earth's countries and large lakes, which the page carries so that it needs no network.

/** @import {LatLngBounds, LatLngTuple, Map as LeafletMap} from "leaflet" */
/** @typedef {{rings: LatLngTuple[][], bounds: LatLngBounds, kind: string}} Land */

/** @type {Promise<Land[]> | undefined} */
let loading;

/**
 * @param {[number, number][]} ring longitudes and latitudes
 * @returns {LatLngTuple[]} the ring, carried on past 180° where it crosses there
 */
function unwrapped(ring) {
  let last = ring[0][0];
  return ring.map(([longitude, latitude]) => {
    last = longitude + 360 * Math.round((last - longitude) / 360);
    return [latitude, last];
  });
}

/** @returns {Promise<Land[]>} */
async function load() {
  const packed = await fetch(import.meta.resolve("outline"));
  const topology = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).json();
  const countries = /** @type {any[]} */ (vega.read(topology, { type: "topojson", feature: "countries" }));
  const land = countries.flatMap(({ geometry }) =>
    geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates,
  );
  return Object.entries({ land, lake: /** @type {any[]} */ (topology.lakes) }).flatMap(([kind, polygons]) => {
    return polygons
      .map((polygon) => polygon.map(unwrapped))
      .map((rings) => ({ rings, kind, bounds: L.latLngBounds(rings[0]) }));
  });
}

/** @type {Land[] | undefined} */
let lands;

/**
 * Adds each piece of land when it first comes into view, since the whole world is slow to draw.
 * @param {LeafletMap} map
 */
export async function addOutline(map) {
  loading ??= load();
  lands ??= await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  map.createPane("land").style.zIndex = "100";
  map.createPane("lake").style.zIndex = "101";
  const added = new Set();
  function addVisible() {
    const view = map.getBounds().pad(0.2);
    for (const turn of [-360, 0, 360]) {
      const turned = L.latLngBounds([view.getSouth(), view.getWest() - turn], [view.getNorth(), view.getEast() - turn]);
      lands?.forEach(({ rings, bounds, kind }, index) => {
        if (added.has(`${turn} ${index}`) || !turned.intersects(bounds)) return;
        added.add(`${turn} ${index}`);
        const moved = rings.map((ring) => ring.map(([latitude, longitude]) => L.latLng(latitude, longitude + turn)));
        L.polygon(moved, { pane: kind, className: kind, interactive: false, smoothFactor: 0.5 }).addTo(map);
      });
    }
  }
  if (!map.getContainer().isConnected) return;
  map.on("moveend", addVisible);
  addVisible();
}
