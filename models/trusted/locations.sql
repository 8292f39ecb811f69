-- The places that have an accepted result.
select location_id, location, name, water_type, location_group, latitude, longitude, time_zone
from staging.places
where location_id in (select location_id from trusted.measurements)
order by location
