-- These rows of seeds/location_aliases.csv go round in a circle, or through several aliases.
-- Point each at the place itself.
select other_name as alias, location
from staging.place_names
where location in (select other_name from staging.place_names)
