-- Makes logger.csv: ten synthetic days of a sonde, read every half hour. Its noise is a hash of the reading's number.
with readings as (
    select
        timestamp '2024-07-01' + to_minutes(30 * number) as read_at,
        sin(2 * pi() * (number - 20) / 48) as afternoon,
        ('0x' || left(md5('wqrun:logger:' || number), 8))::bigint / 2 ** 31 - 1 as noise,
        read_at = '2024-07-02 06:00' as is_spike,
        read_at between '2024-07-03 09:00' and '2024-07-04 14:30' as is_stuck,
        read_at between '2024-07-06 10:00' and '2024-07-06 17:30' as is_in_air,
        -- The conductivity cell fouls, and reads 24 µS/cm low by the end.
        24 * number / 479 as fouling
    from range(480) as numbers (number)
)

select
    'Demo Elm Bridge' as "Site",
    strftime(read_at, '%Y-%m-%d %H:%M') as "Date Time",
    printf('%.2f', 17 + 1.8 * afternoon + 0.06 * noise + if(is_spike, 5, 0) + if(is_in_air, 7, 0))
        as "Temperature (°C)",
    printf('%.2f', if(is_stuck, 8.64, 8.9 + 1.1 * afternoon - 0.05 * noise)) as "Dissolved oxygen (mg/L)",
    printf('%.1f', if(is_in_air, 1.5 + noise, 452 - 9 * afternoon + 2 * noise - fouling)) as "Conductivity (µS/cm)"
from readings
where read_at::date <> '2024-07-08'
order by read_at
