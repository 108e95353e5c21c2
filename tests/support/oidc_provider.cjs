// Runs npm's oidc-provider on loopback, with its own login pages, which take any password.
// Its one argument is the client's registration. It prints its issuer when it is ready.

const { createServer } = require("node:http");
const { pathToFileURL } = require("node:url");

const server = createServer().listen(0, "127.0.0.1", async () => {
  const { default: Provider } = await import(pathToFileURL(require.resolve("oidc-provider")));
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [JSON.parse(process.argv[2])],
    pkce: { required: () => true },
    claims: { openid: ["sub", "hd"], profile: ["preferred_username"] },
    conformIdTokenClaims: false,
    findAccount: (context, login) => ({
      accountId: login,
      claims: () => ({ sub: login, hd: login.split("@")[1], preferred_username: login }),
    }),
  });
  server.on("request", provider.callback());
  console.log(`Issuer: ${issuer}`);
});
