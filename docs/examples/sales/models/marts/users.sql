select
    user_id,
    name,
    email,
    age,
    has_implausible_age
from cleaned.checked_users
where outcome = 'kept'
