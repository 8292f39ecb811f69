-- Every user row, with what becomes of it. Of the complete rows with one id, the shop's is kept.
with marked as (
    select
        *,
        user_id is not null and name is not null and email is not null as is_complete
    from staging.all_users
)

select
    * exclude (precedence, is_complete),
    coalesce(age not between {{ var('min_age') }} and {{ var('max_age') }}, false) as has_implausible_age,
    case
        when not is_complete then 'incomplete'
        when row_number() over (partition by is_complete, user_id order by precedence, source_row) > 1 then 'duplicate'
        else 'kept'
    end as outcome
from marked
