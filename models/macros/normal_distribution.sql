-- The chance that a standard normal variable is further from zero than z, for z >= 0. DuckDB has no erfc, so this is
-- Hart's rational approximation (Computer Approximations, 1968), and a continued fraction in the far tail.
create macro two_sided_p(z) as
    2 * exp(-z * z / 2) * case
        when z < 7.07 then
            ((((((3.52624965998911e-2 * z + 0.700383064443688e0) * z + 6.37396220353165e0) * z + 33.912866078383e0) * z
                + 112.079291497871e0) * z + 221.213596169931e0) * z + 220.206867912376e0)
            / (((((((8.83883476483184e-2 * z + 1.75566716318264e0) * z + 16.064177579207e0) * z
                + 86.7807322029461e0) * z + 296.564248779674e0) * z + 637.333633378831e0) * z + 793.826512519948e0)
                    * z + 440.413735824752e0)
        else 1 / (z + 1 / (z + 2 / (z + 3 / (z + 4 / (z + 0.65e0))))) / sqrt(2 * pi())
    end;
