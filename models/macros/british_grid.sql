-- The latitude and longitude (WGS 84) of an easting and northing on the British National Grid, to about 20 m.
-- The grid is a transverse Mercator of the Airy 1830 ellipsoid, whose true origin at 49° N, 2° W is (400000, -100000).

-- The latitude on the central meridian that has this northing.
create macro grid_arc(northing) as 0.852725205 + (northing + 100000) / 6364375.9;
create macro grid_footpoint(arc) as arc + 0.00250983 * sin(2 * arc) + 3.675e-6 * sin(4 * arc);

-- The inverse projection, in radians. `east` is the distance from the central meridian, in radii of the ellipsoid.
create macro grid_east(easting, foot) as (easting - 400000) * sqrt(1 - 0.00667054 * pow(sin(foot), 2)) / 6375020.48;
create macro grid_position(east, foot) as [
    foot - tan(foot) * (1 + 0.00671533 * pow(cos(foot), 2))
        * (pow(east, 2) / 2 - (5 + 3 * pow(tan(foot), 2)) * pow(east, 4) / 24),
    radians(-2) + (east - (1 + 2 * pow(tan(foot), 2)) * pow(east, 3) / 6) / cos(foot)
];

-- From the datum of 1936 to WGS 84, in degrees: Molodensky's abridged shift by 375, -111 and 431 m.
create macro from_osgb36(lat, lon) as [
    round(degrees(
        lat + (sin(lat) * (111 * sin(lon) - 375 * cos(lon)) + 431 * cos(lat) + 78.2 * sin(2 * lat)) / 6376000
    ), 5),
    round(degrees(lon - (375 * sin(lon) + 111 * cos(lon)) / (6391000 * cos(lat))), 5)
];

-- Each step is passed on in a list of one, so that it is worked out once.
create macro from_british_grid(easting, northing) as list_transform(
    list_transform(
        [grid_footpoint(grid_arc(northing))], lambda foot: grid_position(grid_east(easting, foot), foot)
    ),
    lambda place: from_osgb36(place[1], place[2])
)[1];
