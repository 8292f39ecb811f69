select *
from staging.typed_landings
where name_type = 'Valid' and year >= {{ var('first_year') }}
