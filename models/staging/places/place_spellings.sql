-- The location of each way of writing a place. A code that is used in several waterbodies takes each one's name before
-- it, and so do the other plain numbers there: five lakes may each have a site 50.
with compared as (
    select *, min(name_key(waterbody)) over same_code <> max(name_key(waterbody)) over same_code as is_shared
    from staging.written_places
    window same_code as (partition by code)
),

told_apart as (
    select
        * exclude (is_shared),
        case
            when waterbody is null then code
            when is_shared or regexp_full_match(code, '\d{1,3}') and bool_or(is_shared) over (partition by waterbody)
                then waterbody || ' ' || code
            else code
        end as full_name
    from compared
)

select told_apart.* exclude (full_name), coalesce(names.location, told_apart.full_name) as location
from told_apart
left join staging.place_names as names on told_apart.full_name = names.other_name
