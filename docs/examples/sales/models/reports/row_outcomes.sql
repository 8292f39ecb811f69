with outcomes as (
    select 'users' as subject, outcome from cleaned.checked_users
    union all
    select 'orders' as subject, outcome from cleaned.checked_orders
)

select
    subject,
    count(*) as read,
    count(*) filter (outcome = 'incomplete') as incomplete,
    count(*) filter (outcome = 'duplicate') as duplicate,
    count(*) filter (outcome = 'kept') as kept
from outcomes
group by subject
order by subject
