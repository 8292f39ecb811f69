-- A value that doesn't convert stops the build. Masses are decimals, so a landing at its class's mean is never above it.
select
    cast(id as integer) as landing_id,
    trim(name) as name,
    trim(nametype) as name_type,
    recclass as class,
    cast("mass (g)" as decimal(18, 6)) as mass_g,
    cast(year as integer) as year
from raw.landings
