-- The location of each way of writing a place. A code that is used in several waterbodies takes each one's name before it.
with told_apart as (
    select
        *,
        case
            when waterbody is not null and min(waterbody) over same_code <> max(waterbody) over same_code
                then waterbody || ' ' || code
            else code
        end as full_name
    from staging.written_places
    window same_code as (partition by code)
)

select told_apart.* exclude (full_name), coalesce(names.location, told_apart.full_name) as location
from told_apart
left join staging.place_names as names on told_apart.full_name = names.other_name
