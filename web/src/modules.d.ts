declare module "plotly.js-basic-dist-min" {
  import * as Plotly from "plotly.js";
  export default Plotly;
}

declare module "swagger-ui-dist/swagger-ui-es-bundle.js" {
  export { SwaggerUIBundle as default } from "swagger-ui-dist";
}
