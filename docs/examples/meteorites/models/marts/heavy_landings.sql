-- Multiplying keeps the comparison with the mean exact, where dividing would round.
select
    landings.*,
    classes.mean_mass_g
from staging.typed_landings as landings
inner join marts.class_masses as classes on landings.class = classes.class
where landings.mass_g * classes.weighed_landings > classes.total_mass_g
