-- The parameters that have an accepted result. seeds.known_parameters has all that are listed.
select parameter_id, parameter_code, parameter_name, unit, speciation, min_value, max_value, is_concentration, is_listed
from staging.parameters
where parameter_id in (select parameter_id from trusted.measurements)
order by parameter_id
