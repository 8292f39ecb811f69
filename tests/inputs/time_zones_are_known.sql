-- A time_zone in seeds/known_locations.csv must be an offset such as +01:00, or a name such as Europe/Dublin.
select location, time_zone
from seeds.known_locations
where time_zone is not null and not is_time_zone(trim(time_zone))
