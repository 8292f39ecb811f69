-- Over all landings, not only the recent ones. Those with no class are in no class's mean.
select
    class,
    count(*) as landings,
    count(mass_g) as weighed_landings,
    sum(mass_g) as total_mass_g,
    avg(mass_g) as mean_mass_g
from staging.typed_landings
where class is not null
group by class
