-- Every other name for a place: its aliases in seeds/location_aliases.csv, and a name that a file or
-- seeds/known_locations.csv gives beside one code only. Nothing is matched by likeness.
with aliases as (
    select location_name(alias) as other_name, arg_max(location_name(location), rowid) as location
    from seeds.location_aliases
    where location_name(alias) <> location_name(location)
    group by all
),

named_codes as (
    select code, name from staging.written_places where name is not null
    union
    select location_name(location), location_name(name) from seeds.known_locations
),

ties as (
    select named_codes.name as other_name, min(coalesce(aliases.location, named_codes.code)) as location
    from named_codes
    left join aliases on named_codes.code = aliases.other_name
    where named_codes.name not in (select code from named_codes where code is not null)
        and named_codes.name not in (select other_name from aliases)
    group by named_codes.name
    having count(distinct coalesce(aliases.location, named_codes.code)) = 1
),

names as (
    select * from aliases
    union all
    select * from ties where other_name <> location
)

-- An alias may point to a name, and the name to a code.
select names.other_name, coalesce(further.location, names.location) as location
from names
left join names as further on names.location = further.other_name
